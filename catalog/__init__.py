"""What people declare: the entries, their storage, and the doors that edit them."""
