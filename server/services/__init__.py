"""What players and admins can do, apart from lobbies. Services hold the rules and draw nothing."""
