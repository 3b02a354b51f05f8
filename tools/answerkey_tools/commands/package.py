"""Write a whole problem for a judge."""
