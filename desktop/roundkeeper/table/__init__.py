"""What happens at the table, in a fight or out of one: real dice, saving rolls, the dice box."""
