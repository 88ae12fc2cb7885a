"""The coach, an aid that tells a player their chance of completing a pair.

After the first flip of a turn, it also points out the "safe" cards. A safe card has
been seen before and does not pair with the card just flipped. A player can flip one to
end the turn without taking a pair.
"""
