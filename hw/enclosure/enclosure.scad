// The tablebox enclosure. Sizes are in millimetres. Measure your own parts: makers differ.
// The origin is on the table under the middle of the box; x is to the right and y to the back.

/* [What to show] */
// Single parts come out lying as they should be printed.
part = "assembled"; // [assembled, open, base, lid, pointer, mast]
pi = "4"; // [zero, 3, 4, 5]
// Adds the mast, and its bolt holes and cable slot in the base.
camera_mast = false;

/* [Box] */
// Width, depth and height inside.
inside = [150, 146, 64];
wall = 2.4;
lid_thickness = 3.2;
// Play on each side of a part in its hole.
play = 0.2;
// The servo supply's panel socket.
socket_hole = 8;
// The printer's bed.
bed = [220, 220];

/* [Button] */
button_at = [32, -34];
button_diameter = 62;
button_thread = 24;
// From the top of the lid to the end of the switch's plugs.
button_depth = 62;

/* [OLED] */
oled_at = [-38, -22];
oled_board = [28, 28];
// Between the centres of the mounting holes.
oled_holes = [23.5, 23.8];
oled_glass = [26.7, 19.3, 1.7];
oled_window = [24, 13.5];
// How far the lit area's centre lies from the board's, towards the pins.
oled_window_shift = 2;

/* [Coin LED] */
led_at = [-38, -54];
led_diameter = 10;

/* [Servo and pointer] */
shaft_at = [0, 18];
// The dial from `tablebox print`.
dial_radius = 45;
// How far the dial's paper reaches in front of the shaft.
dial_skirt = 12;
pointer_length = 30;
// Length, width and height of the case, without its round gear cap.
servo_body = [22.8, 12.4, 22.7];
// Between the centres of the two mounting holes.
servo_holes = 28;
// From the shaft to the nearer end of the case.
servo_shaft_inset = 6;
// From the top of the mounting tabs to the top of the gear cap.
servo_cap_height = 8.3;
// The one-armed horn: reach from the shaft, hub diameter, tip diameter, arm thickness.
horn = [16.5, 7, 4.2, 1.5];

/* [Camera mast] */
// From the table to the underside of the arm.
mast_height = 200;
// From the box's side to the lens.
mast_reach = 100;

/* [Hidden] */
$fn = 32;

include <layout.scad>
include <printed.scad>
include <bought.scad>

module lid_with_parts() {
    color("SteelBlue") lid();
    color("Crimson") pointer();
    lid_parts();
}

module base_with_parts() {
    color("LightSteelBlue") base();
    color("ForestGreen") raspberry_pi();
    color("DimGray") socket();
    if (camera_mast) color("SteelBlue") mast();
}

module upside_down(top) rotate([0, 180, 0]) translate([0, 0, -top]) children();

if (part == "assembled") {
    base_with_parts();
    lid_with_parts();
    color("Ivory") dial();
} else if (part == "open") {
    base_with_parts();
    translate([-outside.x - 25, 0, 40]) upside_down(lid_top) lid_with_parts();
} else if (part == "base") base();
else if (part == "lid") upside_down(lid_top) lid();
else if (part == "pointer") upside_down(pointer_z + pointer_thickness) translate(-shaft_at) pointer();
else if (part == "mast") flat_mast();
else assert(part == "nothing", "part must be assembled, open, base, lid, pointer or mast");
