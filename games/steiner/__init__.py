"""The recursive Steiner chain: its geometry, the choices a viewer has, and its drawing."""
