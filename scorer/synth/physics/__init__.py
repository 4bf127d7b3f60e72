"""How two pigs fall and come to rest."""
