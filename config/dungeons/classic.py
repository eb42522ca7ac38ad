# The classic dungeon, bottom floor first. It is built into the server.
# To make your own, copy this file, change the rooms and run: questline check FILE
floor_1 = ["nothing", "sword", "stairs up", "sword", "monster"]
floor_2 = ["magic stones", "monster", "stairs down", "stairs up", "sword"]
floor_3 = ["prize", "boss monster", "monster", "stairs down", "sword"]
