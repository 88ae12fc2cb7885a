"""How the game looks outside its pages: in a link's preview, and on a home screen."""
