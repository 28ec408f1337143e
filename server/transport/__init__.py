"""SSH, telnet and the local console: the only modules that know a wire protocol."""
