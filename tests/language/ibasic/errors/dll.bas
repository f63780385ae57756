declare "kernel32", Sleep(ms: int)
' error: calling a DLL is not supported
' status: 1
