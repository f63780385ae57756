openconsole
messagebox 0, "Hello", "Title"
shade = rgb(0, 0, 255)
' error: MESSAGEBOX is not supported
' error: RGB is not supported
' status: 1
