// The functions of libcurl that we use, each forwarded to the real one.
#include <curl/curl.h>

#include <cstdarg>

#include "platform/posix/on_demand/shared_library.h"

namespace {

const difbuild::SharedLibrary& library() {
    static const difbuild::SharedLibrary loaded(DIFBUILD_SONAME);
    return loaded;
}

}  // namespace

CURLcode curl_global_init(long flags) {
    return DIFBUILD_REAL(curl_global_init)(flags);
}

CURL* curl_easy_init() {
    return DIFBUILD_REAL(curl_easy_init)();
}

void curl_easy_cleanup(CURL* handle) {
    return DIFBUILD_REAL(curl_easy_cleanup)(handle);
}

void curl_easy_reset(CURL* handle) {
    return DIFBUILD_REAL(curl_easy_reset)(handle);
}

CURLcode curl_easy_perform(CURL* handle) {
    return DIFBUILD_REAL(curl_easy_perform)(handle);
}

const char* curl_easy_strerror(CURLcode code) {
    return DIFBUILD_REAL(curl_easy_strerror)(code);
}

curl_slist* curl_slist_append(curl_slist* list, const char* text) {
    return DIFBUILD_REAL(curl_slist_append)(list, text);
}

void curl_slist_free_all(curl_slist* list) {
    return DIFBUILD_REAL(curl_slist_free_all)(list);
}

// These two take one more argument: a number or a pointer, which x86-64 passes alike. Clang objects to an
// enumeration before the dots, but the signatures are libcurl's, and this one is as wide as an int.
static_assert(sizeof(CURLoption) == sizeof(int) && sizeof(CURLINFO) == sizeof(int));
#pragma GCC diagnostic ignored "-Wvarargs"

CURLcode(curl_easy_setopt)(CURL* handle, CURLoption option, ...) {
    std::va_list rest;
    va_start(rest, option);
    void* value = va_arg(rest, void*);
    va_end(rest);
    return DIFBUILD_REAL(curl_easy_setopt)(handle, option, value);
}

CURLcode(curl_easy_getinfo)(CURL* handle, CURLINFO info, ...) {
    std::va_list rest;
    va_start(rest, info);
    void* value = va_arg(rest, void*);
    va_end(rest);
    return DIFBUILD_REAL(curl_easy_getinfo)(handle, info, value);
}
