"""How a drawing responds to the mouse and the keyboard."""
