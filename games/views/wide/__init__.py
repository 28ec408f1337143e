"""The first-person view that fills the window, drawn as pixels."""
