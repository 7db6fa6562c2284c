; Installs for one user, with no administrator's rights.
!include common.nsh
!include LogicLib.nsh
!include MUI2.nsh
VIAddVersionKey FileDescription "Recursion Lab setup"
InstallDir "$LOCALAPPDATA\Programs\Recursion Lab"
BrandingText "Recursion Lab ${VERSION}"

!define LAUNCHER "$INSTDIR\Recursion Lab.exe"
!define PYTHON "$INSTDIR\runtime\python31*.dll"
!define DATA "$LOCALAPPDATA\recursion-lab"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\RecursionLab"
!define LESSON "RecursionLab.Lesson"
!define OPEN_WITH "Software\Classes\.json\OpenWithProgids"

!define MUI_ICON "${APP}/runtime/icon.ico"
!define MUI_UNICON "${APP}/runtime/icon.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs Recursion Lab for you alone. It needs no \
    administrator's rights, no network and no Python.$\r$\n$\r$\nClick Install to begin."
!define MUI_FINISHPAGE_RUN "${LAUNCHER}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Recursion Lab will be removed. Your lessons and settings stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only what was installed, by name: the user may have saved lessons beside it.
!macro RemoveProgram
    again:
    Delete "${PYTHON}" ; Windows refuses while the app or a command runs.
    ${If} ${FileExists} "${PYTHON}"
        MessageBox MB_RETRYCANCEL "Close Recursion Lab first." /SD IDCANCEL IDRETRY again
        Abort "Recursion Lab is still open."
    ${EndIf}
    Delete "${LAUNCHER}"
    Delete "$INSTDIR\recursion-lab.exe"
    RMDir /r "$INSTDIR\runtime"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\NOTICES.txt"
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
    ${If} ${FileExists} "$INSTDIR\runtime\start.py" ; An earlier version.
        !insertmacro RemoveProgram
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "${APP}/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    SetOutPath "$DOCUMENTS" ; The shortcut starts here, not among the program's files.
    CreateShortcut "$SMPROGRAMS\Recursion Lab.lnk" "${LAUNCHER}"

    ; To Windows a lesson is a .json file, so the app is offered for those, and is not their default.
    WriteRegStr HKCU "Software\Classes\${LESSON}" "" "Recursion Lab lesson"
    WriteRegStr HKCU "Software\Classes\${LESSON}\DefaultIcon" "" "${LAUNCHER},0"
    WriteRegStr HKCU "Software\Classes\${LESSON}\shell\open\command" "" '"${LAUNCHER}" "%1"'
    WriteRegStr HKCU "${OPEN_WITH}" "${LESSON}" ""
    !insertmacro TellExplorer

    WriteRegStr HKCU "${LISTING}" DisplayName "Recursion Lab"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${LAUNCHER}"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Recursion Lab.lnk"
    DeleteRegValue HKCU "${OPEN_WITH}" "${LESSON}"
    DeleteRegKey HKCU "Software\Classes\${LESSON}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro TellExplorer

    ; The compiled kernels are kept beside the settings, each in a folder with a checksum.
    FindFirst $0 $1 "${DATA}\*"
    ${DoWhile} $1 != ""
        StrLen $2 $1
        ${If} $2 = 16
        ${AndIf} ${FileExists} "${DATA}\$1\checksum"
            RMDir /r "${DATA}\$1"
        ${EndIf}
        FindNext $0 $1
    ${Loop}
    FindClose $0
SectionEnd
