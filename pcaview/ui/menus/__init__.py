"""One file a menu. Each declares its actions once."""
