; "Recursion Lab.exe": starts the window with no console, and speaks up if Python cannot.
!include common.nsh
!include FileFunc.nsh
!include LogicLib.nsh
VIAddVersionKey FileDescription "Recursion Lab"
Icon "${APP}/runtime/icon.ico"
Caption "Recursion Lab"
SilentInstall silent

Section
    ${IfNot} ${FileExists} "$EXEDIR\runtime\pythonw.exe"
    ${OrIfNot} ${FileExists} "$EXEDIR\runtime\start.py" ; Python would end with 2, unheard.
        MessageBox MB_ICONSTOP "Recursion Lab needs the whole folder called runtime beside it. \
            If this is a zip file, right-click it, choose Extract All, and open the copy."
        SetErrorLevel 2
        Quit
    ${EndIf}
    ${GetParameters} $0
    StrCpy $1 "none"
    ExecWait '"$EXEDIR\runtime\pythonw.exe" -I "$EXEDIR\runtime\start.py" $0' $1
    ; With 2 and 3, the app has shown its own message.
    ${If} $1 != 0
    ${AndIf} $1 != 2
    ${AndIf} $1 != 3
        MessageBox MB_ICONSTOP "Recursion Lab stopped unexpectedly (exit status: $1). \
            To see why, run recursion-lab.exe in a terminal. It is in $EXEDIR."
    ${EndIf}
    SetErrorLevel $1
SectionEnd
