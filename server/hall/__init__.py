"""What all the connections to one node share."""
