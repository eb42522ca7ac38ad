# A dungeon for Questline. Change it, and then try these two commands:
#     questline check FILE
#     questline play zork FILE
#
# Each list is a floor, and the bottom floor comes first. A room holds one of:
#     nothing, sword, magic stones, monster, boss monster, stairs up, stairs down, prize
#
# Every fight uses up a sword, and the boss also takes the magic stones. Nobody can walk past
# an enemy, so put what a fight needs before it. A pocket holds three things.

# The next four lines make the dungeon your own: its title, its start, a word of yours for a
# room, and something to read in a room. In them, floors and rooms count from 1.
# title: The Old Mill
# start: floor 1, room 1
# zombie is a monster
# floor 1, room 1: Flour lies on the floor like snow.

floor_1 = ["nothing", "sword", "zombie", "sword", "stairs up"]
floor_2 = ["stairs up", "magic stones", "monster", "sword", "stairs down"]
floor_3 = ["stairs down", "sword", "monster", "boss monster", "prize"]
