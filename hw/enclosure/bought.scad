// Rough stand-ins for the bought parts: for the pictures, and to find parts that collide.

module button() translate(button_at) {
    between(lid_top, lid_top + 8) circle(d = button_diameter);
    translate([0, 0, lid_top + 8]) scale([1, 1, 0.3]) intersection() {
        sphere(d = button_diameter - 8);
        cylinder(h = button_diameter, d = button_diameter);
    }
    between(rim - 10, lid_top + 1) circle(d = button_thread);
    between(rim - 10, rim) circle(d = button_diameter); // the clamping ring and nut
    between(lid_top - button_depth, rim - 9) square([36, 20], center = true); // the switch
}

module oled() translate(oled_at) {
    between(oled_z - 1.2, oled_z) square(oled_board, center = true);
    between(oled_z - 1, oled_z + oled_glass.z) square([oled_glass.x, oled_glass.y], center = true);
    // The four pins, with their plugs behind and their solder in front.
    between(oled_z - 20, oled_z + 1.5) translate([0, oled_board.y / 2 - 1.8]) square([10.2, 2.6], center = true);
}

module led() translate(led_at) {
    between(rim - 5, lid_top + 1) circle(d = led_diameter);
    translate([0, 0, lid_top + 1]) sphere(d = led_diameter - 0.4);
}

module servo() {
    between(servo_body_top - servo_body.z, servo_body_top)
        translate(servo_at) square([servo_body.x, servo_body.y], center = true);
    between(servo_tab_top - 2.5, servo_tab_top)
        translate(servo_at) square([servo_holes + 4.4, servo_body.y], center = true);
    between(servo_body_top - 1, servo_cap_top) servo_cap();
    translate(shaft_at) {
        between(servo_cap_top - 1, pointer_z + 1) circle(d = horn[1]);
        between(pointer_z, pointer_z + horn[3]) horn_shape();
    }
}

// The board, with its header wired up.
module raspberry_pi() at_pi() {
    between(pi_z, pi_top) square(pi_board);
    between(pi_z, pi_top + pi_headroom) translate([7, pi_board.y - 6]) square([51, 5]);
    between(pi_z, pi_top + 3.2) translate([pi_power_x - 4.5, -1.3]) square([9, 7.5]);
    if (pi != "zero") between(pi_z, pi_top + 16) translate([66, 2]) square([21.5, 52]);
}

// The power and USB plugs that the walls must let through.
module plugs() at_pi() {
    between(pi_top - 2, pi_top + 5.2) translate([pi_power_x - 6, -20]) square([12, 19]);
    if (pi != "zero") between(pi_top + 1, pi_top + 16) translate([87, pi_usb_y - 16]) square([15, 32]);
}

module socket() translate([socket_at.x, outside.y / 2 + 2, socket_at.y]) rotate([90, 0, 0])
    cylinder(h = socket_depth, d = socket_hole);

module dial() between(lid_top, lid_top + 0.2) translate(shaft_at) {
    intersection() {
        circle(dial_radius, $fn = 96);
        translate([-dial_radius, 0]) square(2 * dial_radius);
    }
    translate([-dial_radius, -dial_skirt]) square([2 * dial_radius, dial_skirt + nudge]);
}

module lid_parts() {
    color("Red") button();
    color("#202838") oled();
    color("Gold") led();
    color("RoyalBlue") servo();
}
