; Installs difbuild for one user. make-packages defines VERSION, FILES (the folder to install), REMOVALS (a script that
; deletes exactly those files), EDIT_PATH (the program) and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh

!define REGISTERED "Software\Microsoft\Windows\CurrentVersion\Uninstall\difbuild"

Name "difbuild ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\difbuild"
InstallDirRegKey HKCU "${REGISTERED}" InstallLocation

!define MUI_FINISHPAGE_TEXT "To build a map, right-click it and choose Send to, then difbuild.$\r$\n$\r$\n\
    For everything else, open a new terminal in your game's folder and type: difbuild --help"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro EditPath ACTION
    InitPluginsDir
    File "/oname=$PLUGINSDIR\edit_path.exe" "${EDIT_PATH}"
    nsExec::Exec '"$PLUGINSDIR\edit_path.exe" ${ACTION} "$INSTDIR"'
    Pop $0
    ${If} $0 != 0
        MessageBox MB_ICONEXCLAMATION "Your PATH could not be changed, and is as it was. ${ACTION} $INSTDIR by hand." /SD IDOK
    ${EndIf}
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

Section
    ; An earlier version knows best which files it brought.
    ReadRegStr $1 HKCU "${REGISTERED}" InstallLocation
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\uninstall.exe"
        ExecWait '"$1\uninstall.exe" /S _?=$1'
        Delete "$1\uninstall.exe"
        RMDir "$1"
    ${EndIf}

    SetOutPath "$INSTDIR"
    File /r "${FILES}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SENDTO\difbuild.lnk" "$INSTDIR\difbuild.exe"
    WriteRegStr HKCU "${REGISTERED}" DisplayName difbuild
    WriteRegStr HKCU "${REGISTERED}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${REGISTERED}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${REGISTERED}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${REGISTERED}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${REGISTERED}" NoModify 1
    WriteRegDWORD HKCU "${REGISTERED}" NoRepair 1
    !insertmacro EditPath add
SectionEnd

; Whatever the user has put in the folder stays.
Section Uninstall
    !insertmacro EditPath remove
    Delete "$SENDTO\difbuild.lnk"
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${REGISTERED}"
SectionEnd
