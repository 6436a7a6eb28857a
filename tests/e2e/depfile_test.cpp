// The names that a depfile cannot carry, held against what the real Make and Ninja do with them.
#include "support/example.h"
#include "support/wine.h"

namespace difbuild::test {
namespace {

TEST_CASE("difbuild warns of each name in a depfile that Ninja or Make misreads" *
          NotUnderWine{"Linux's make and ninja cannot wait for a Windows program"}) {
    const Words plain{"a b", "a#b", "a$b", "a:b", "a(b)c", "a{b}", "a,b",
                      "a+b", "a!b", "a@b", "a~b", "a]b",   "größe"};
    const Words cut_by_ninja{"it's", "a&b", "a\"b", "a<b", "a>b", "a^b", "a`b", "a\x01z"};
    const Words misread_by_make{"a[1]", "a(b)", "~/a"};
    for (const Words* names : {&plain, &cut_by_ninja, &misread_by_make}) {
        for (const std::string& name : *names) {
            CAPTURE(name);
            const Example folder;
            folder.write("rules/copy.yaml",
                         "{match: '**/*', exclude: ['rules/*', a1], outputs: {out: out}, "
                         "stages: [{name: copy, command: [cp, '{source}', '{out}']}]}");
            folder.write(name, "");
            const Run result = difbuild(folder, {"deps", "--depfile", "out.d"});
            CHECK(result.status == 0);
            CHECK(result.says("warning: Ninja") == (names == &cut_by_ninja));
            CHECK(result.says("warning: Make") == (names == &misread_by_make));

            folder.write("a1", "");
            folder.write("Makefile", "out:\n\ttouch out\ninclude out.d\n");
            folder.write("build.ninja", "rule r\n  command = touch $out\n  depfile = out.d\nbuild out: r\n");
            run({folder.path(), {"ninja"}});
            const bool ninja_rests = run({folder.path(), {"ninja", "-n"}}).says("no work");
            const bool make_rests = run({folder.path(), {"make", "-q"}}).status == 0;
            run({folder.path(), {"touch", "-d", "tomorrow", name}});
            const bool make_wakes = run({folder.path(), {"make", "-q"}}).status == 1;
            // Later versions of Ninja take more of these names.
            if (names != &cut_by_ninja) CHECK(ninja_rests);
            CHECK((make_rests && make_wakes) == (names != &misread_by_make));
        }
    }
}

}  // namespace
}  // namespace difbuild::test
