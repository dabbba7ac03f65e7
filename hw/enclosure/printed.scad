// The printed parts, each where it sits in the finished box. None needs supports.

module between(bottom, top) translate([0, 0, bottom]) linear_extrude(top - bottom) children();
module rounded(size, radius) offset(radius) square(size - 2 * [radius, radius], center = true);
module outline() rounded(outside, wall);
module bevelled(size, bevel = 2)
    offset(delta = bevel, chamfer = true) square(size - 2 * [bevel, bevel], center = true);

// Cuts a flat shape through a wall. The shape's y is the height above the table.
module through_back()
    translate([0, outside.y / 2 + 1, 0]) rotate([90, 0, 0]) linear_extrude(wall + 1 + nudge) children();
module through_side(side)
    translate([side * (inside.x + wall) / 2, 0, 0]) rotate([90, 0, 90])
        linear_extrude(wall + 2 * nudge, center = true) children();

// A post hangs from the rim and tapers into its corner, so the Pi can lie beneath it.
module corner_post(corner) hull() {
    between(rim - 10, rim) translate(screw_at(corner) + corner / 4) square(post + 0.5, center = true);
    between(rim - 12 - 1.5 * post, rim)
        translate(screw_at(corner) + corner * (post / 2 + 0.25)) square(0.5, center = true);
}

module base() difference() {
    union() {
        difference() {
            between(0, rim) outline();
            between(wall, rim + 1) square([inside.x, inside.y], center = true);
        }
        for (corner = corners) corner_post(corner);
        between(wall - nudge, pi_z) at_pi() for (hole = pi_holes) translate(hole) circle(d = 5.5);
    }
    between(rim - 10, rim + 1) for (corner = corners) translate(screw_at(corner)) circle(d = m3_pilot);
    between(1, pi_z + 1) at_pi() for (hole = pi_holes) translate(hole) circle(d = m25_pilot);
    through_back() {
        translate([pi_origin.x - pi_power_x, pi_top + 1.6]) bevelled([14, 10]);
        if (pi == "zero") translate([pi_origin.x - 42, pi_top + 1.6]) bevelled([14, 10]);
        translate(socket_at) circle(d = socket_hole + 2 * play);
        for (x = [20 : 7 : 80]) translate([x - inside.x / 2, rim - 20]) bevelled([3, 20], 1);
    }
    through_side(-1) {
        if (pi != "zero") translate([pi_origin.y - pi_usb_y, pi_top + 8.5]) bevelled([36, 20], 6);
        for (y = [20 : 7 : 55]) translate([y - inside.y / 2, wall + 18]) bevelled([3, 20], 1);
    }
    if (camera_mast) through_side(1) {
        for (z = mast_bolts) translate([mast_y, z]) circle(d = m3_hole);
        translate([cable_slot_y, rim - 20]) bevelled([3, 24], 1);
    }
}

// Holes for the gear cap and for the small gear beside it.
module servo_cap(grow = 0) translate(shaft_at) {
    circle(d = servo_body.y + 2 * grow);
    translate([servo_body.y / 2, 0]) circle(d = 6 + 2 * grow);
}

module at_oled_holes() for (corner = corners)
    translate(oled_at + [corner.x * oled_holes.x, corner.y * oled_holes.y] / 2) children();
module at_servo_holes() for (side = [-1, 1]) translate(servo_at + [side * servo_holes / 2, 0]) children();

module lid() difference() {
    union() {
        between(rim, lid_top) outline();
        between(rim - rib.z, rim + nudge) translate([0, rib_y]) square([rib.x, rib.y], center = true);
        between(oled_z, rim + nudge) at_oled_holes() circle(d = oled_post);
        between(servo_tab_top, rim + nudge) at_servo_holes() square([servo_post, servo_body.y], center = true);
        between(rim - 4, rim + nudge) translate(led_at) circle(d = led_diameter + 4);
    }
    between(rim - 5, lid_top + 1) {
        translate(button_at) circle(d = button_thread + 2 * play);
        translate(led_at) circle(d = led_diameter + 2 * play);
        servo_cap(play);
    }
    between(min(oled_z, servo_tab_top) - 1, lid_top - 0.8) {
        at_oled_holes() circle(d = m2_pilot);
        at_servo_holes() circle(d = m2_pilot);
    }
    // The window widens upwards, so that the screen can be read from the side.
    translate(oled_at + [0, oled_window_shift]) hull() {
        between(rim - nudge, rim) square(oled_window, center = true);
        between(lid_top, lid_top + nudge) offset(delta = 0.9 * lid_thickness) square(oled_window, center = true);
    }
    for (corner = corners) translate(screw_at(corner)) {
        between(rim - 1, lid_top) circle(d = m3_hole);
        translate([0, 0, lid_top - 1.7]) cylinder(h = 1.7 + nudge, d1 = m3_hole, d2 = 6.4);
    }
}

module horn_shape() hull() {
    circle(d = horn[1]);
    translate([0, horn[0] - horn[2] / 2]) circle(d = horn[2]);
}

// The horn is glued into the pocket; its own screw goes in through the hole.
module pointer() translate(shaft_at) difference() {
    between(pointer_z, pointer_z + pointer_thickness) hull() {
        offset(2.4) horn_shape();
        translate([0, pointer_length - 0.6]) circle(0.6);
    }
    between(pointer_z - 1, pointer_z + horn[3]) offset(play) horn_shape();
    between(pointer_z, pointer_z + pointer_thickness + 1) circle(d = 4.6);
}

// Lying on its side, so that the layers run along the arm: x is outwards and y is upwards.
module flat_mast() difference() {
    linear_extrude(mast_width) {
        square([mast_thickness, mast_height + mast_thickness]);
        translate([0, mast_height]) square([mast_span, mast_thickness]);
        translate([0, mast_height]) polygon([[0, 0], [mast_brace, 0], [0, -mast_brace]]);
    }
    for (z = mast_bolts) translate([-1, z, mast_width / 2]) rotate([0, 90, 0])
        cylinder(h = mast_thickness + 2, d = m3_hole);
    translate([mast_reach, mast_height - 1, mast_width / 2]) rotate([-90, 0, 0]) linear_extrude(mast_thickness + 2) {
        // A Pi camera's four holes, two of them level with its lens, and a tripod screw for a webcam.
        for (x = [0, 12.5], y = [-10.5, 10.5]) translate([x, y]) circle(d = 2 + 2 * play);
        circle(d = 6.35 + 2 * play);
    }
}

module mast() translate([outside.x / 2, mast_y + mast_width / 2, 0]) rotate([90, 0, 0]) flat_mast();
