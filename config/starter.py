# A dungeon for Questline. Change it, and then try these two commands:
#     questline check FILE
#     questline play zork FILE
#
# Each list is a floor, and the bottom floor comes first. A room holds one of:
#     nothing, sword, magic stones, monster, boss monster, stairs up, stairs down, prize
#
# Every fight uses up a sword, and the boss also takes the magic stones. Nobody can walk past
# an enemy, so put what a fight needs before it. A pocket holds three things.

# Floors and rooms count from 1 in the next line.
# start: floor 1, room 1

# You can use words of your own, if you say what they are, as the next line does.
# goblin is a monster

floor_1 = ["nothing", "sword", "goblin", "sword", "stairs up"]
floor_2 = ["stairs up", "magic stones", "monster", "sword", "stairs down"]
floor_3 = ["stairs down", "sword", "monster", "boss monster", "prize"]
