def w: window
window w, 0, 0, 640, 480, @SIZE, 0, "Title", handler
waituntil w = 0
' error: WINDOW is not supported: only IBasic's console subset
' status: 1
