"""What every format shares: text, fields, times, addresses, and the account of each line."""
