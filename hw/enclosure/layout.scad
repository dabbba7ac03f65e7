// Sizes that follow from the parameters, and the checks that refuse a box which cannot be built.

nudge = 0.01; // overlap, so that cuts go right through
m2_pilot = 1.7;
m25_pilot = 2.2;
m3_pilot = 2.6;
m3_hole = 3.4;

outside = [inside.x + 2 * wall, inside.y + 2 * wall];
rim = wall + inside.z;
lid_top = rim + lid_thickness;
post = 9; // the side of a corner post
corners = [for (x = [-1, 1], y = [-1, 1]) [x, y]];
function screw_at(corner) = [corner.x * (inside.x - post) / 2, corner.y * (inside.y - post) / 2];

// The Pi lies in the back left corner, its power socket to the back and its USB sockets to the left.
// Its own frame is that of the maker's drawings: x along the power edge, from the SD card's end.
pi_board = pi == "zero" ? [65, 30] : [85, 56];
pi_holes = [for (x = [3.5, 61.5], y = [3.5, pi_board.y - 3.5]) [x, y]];
pi_origin = [-inside.x / 2 + 88, inside.y / 2 - 1.5];
pi_z = wall + 5;
pi_top = pi_z + 1.5;
pi_headroom = 24; // jumper plugs on the header
pi_power_x = pi == "zero" ? 54 : pi == "3" ? 10.6 : 11.2;
pi_usb_y = pi == "4" ? 18 : 38; // between the two stacks; a Pi 4 has them swapped with Ethernet
module at_pi() translate(pi_origin) rotate(180) children();

socket_at = [inside.x / 2 - 25, wall + 18]; // x and z on the back wall
socket_depth = 20;

oled_z = rim - oled_glass.z - play; // the board's face
oled_post = 4;

// The gear cap stays just under the lid's top, so the dial's paper lies flat over it.
servo_cap_top = lid_top - 0.5;
servo_tab_top = servo_cap_top - servo_cap_height;
servo_body_top = servo_cap_top - 4;
servo_at = shaft_at + [servo_body.x / 2 - servo_shaft_inset, 0];
servo_post = servo_holes - servo_body.x - 2 * play; // leaves the screw in the post's middle
pointer_z = lid_top + 2;
pointer_thickness = horn[3] + 1.6;

// A rib between the button and the servo takes the thumps.
rib_y = button_at.y + button_diameter / 2 + 4;
rib = [inside.x - 2 * play, 2.4, 7];

mast_width = 28;
mast_thickness = 7;
mast_y = inside.y / 2 - 42;
mast_bolts = [wall + 12, rim - 14];
mast_brace = 35;
mast_span = mast_reach + 18;
cable_slot_y = mast_y - mast_width / 2 - 6;

// A footprint is [name, centre, size].
function overlap(a, b) = abs(a[1].x - b[1].x) < (a[2].x + b[2].x) / 2
                      && abs(a[1].y - b[1].y) < (a[2].y + b[2].y) / 2;

module keep_apart(prints) {
    for (i = [0 : len(prints) - 1], j = [0 : len(prints) - 1]) if (i < j)
        assert(!overlap(prints[i], prints[j]),
               str(prints[i][0], " and ", prints[j][0], " overlap: move one, or enlarge `inside`"));
    for (p = prints, axis = [0, 1])
        assert(abs(p[1][axis]) + p[2][axis] / 2 <= inside[axis] / 2 + nudge,
               str(p[0], " is outside the box: move it, or enlarge `inside`"));
}

function fits_bed(size) = max(size) <= max(bed) && min(size) <= min(bed);

assert(pi == "zero" || pi == "3" || pi == "4" || pi == "5", "pi must be \"zero\", \"3\", \"4\" or \"5\"");
assert(wall >= 1.6 && wall <= 4, "wall must be 1.6 to 4: thinner cracks, thicker keeps plugs out");
assert(lid_thickness >= 2.4, "lid_thickness must be at least 2.4, to bear the button");
assert(lid_thickness + play <= lid_top - servo_body_top,
       "lid_thickness is too great for the servo's shaft to reach through");
assert(servo_tab_top < servo_body_top, "servo_cap_height must be more than the cap's own 4");
assert(play >= 0.05 && play <= 0.6, "play must be 0.05 to 0.6");
assert(min(concat(oled_board, oled_glass, oled_window, servo_body, horn,
                  [led_diameter, button_thread, button_depth, socket_hole, dial_radius])) > 0,
       "every size of a part must be more than 0");
assert(fits_bed(outside), "the box does not fit on `bed`");
assert(button_depth + 1 <= lid_top - wall, "the button hits the floor: raise inside[2]");
assert(button_thread + 4 <= button_diameter, "button_diameter must cover button_thread's hole");
assert(servo_body_top - servo_body.z > pi_top + pi_headroom,
       "the servo hits the Pi's wires: raise inside[2]");
assert(socket_hole <= 14, "socket_hole must be at most 14");
assert(servo_post >= m2_pilot + 1.6, "servo_holes leaves no room for screws beside servo_body");
assert(oled_window.x <= oled_glass.x && oled_window.y + 2 * abs(oled_window_shift) <= oled_glass.y,
       "oled_window reaches past oled_glass");
assert(oled_holes.x < oled_board.x && oled_holes.y < oled_board.y, "oled_holes are off oled_board");
assert(oled_holes.y - oled_post >= oled_glass.y || oled_holes.x - oled_post >= oled_glass.x,
       "the posts at oled_holes would crush oled_glass");
assert(pointer_length >= horn[0] + 6, "pointer_length is too short to cover the horn");
assert(pointer_length <= dial_radius, "pointer_length reaches past the dial");
if (camera_mast || part == "mast") {
    assert(mast_height >= lid_top + mast_brace, "mast_height must clear the box");
    assert(mast_reach >= mast_brace + 30, "mast_reach puts the camera in the mast's brace");
    assert(fits_bed([mast_height + mast_thickness, mast_span]), "the mast does not fit on `bed`");
}

button_print = ["the button", button_at, [button_diameter, button_diameter]];
socket_print = ["the socket", [socket_at.x, (inside.y - socket_depth) / 2], [socket_hole + 6, socket_depth]];
both_sides = concat(
    [button_print,
     ["the OLED", oled_at, oled_board + [2, 2]],
     ["the LED", led_at, [led_diameter + 5, led_diameter + 5]]],
    [for (corner = corners) ["a corner screw", screw_at(corner), [post, post]]]);

// On the lid, under the lid, and on the floor.
keep_apart(concat(both_sides, [
    ["the dial", shaft_at + [0, (dial_radius - dial_skirt) / 2], [2 * dial_radius, dial_radius + dial_skirt]]]));
keep_apart(concat(both_sides, [
    ["the servo", servo_at, [servo_holes + servo_post, servo_body.y + 2 * play]],
    ["the rib behind the button", [0, rib_y], rib]]));
keep_apart([button_print, socket_print, ["the Pi", pi_origin - pi_board / 2, pi_board]]);
