"""The host link: a board on a serial port as a signing device. firmware/link is the other end."""
