"""The catalog as plain data, and the rules that keep it valid. Imports no Django."""
