"""The coupling study: which hash primitive, attached in which way. Its RTL and firmware are in study/."""
