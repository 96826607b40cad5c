# A store, a corridor and a workshop, 12 m by 7 m, as a ROS occupancy map.
image: workshop.png
resolution: 0.05
origin: [0.0, 0.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
