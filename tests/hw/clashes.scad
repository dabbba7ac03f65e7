// Whatever space two parts both claim. `sink` lowers the lid, to show that a clash is found.
include <../../hw/enclosure/enclosure.scad>
part = "nothing";
camera_mast = true;
sink = 0;
$fn = 12;

module clashes() for (i = [0 : $children - 2]) intersection() {
    children(i);
    children([i + 1 : $children - 1]);
}

module pointer_sweep() between(pointer_z, pointer_z + pointer_thickness)
    translate(shaft_at) circle(pointer_length);

clashes() {
    base();
    translate([0, 0, -sink]) lid();
    union() { raspberry_pi(); plugs(); }
    button();
    oled();
    led();
    servo();
    socket();
    pointer();
    mast();
}
intersection() {
    pointer_sweep();
    union() { button(); led(); }
}
// OpenSCAD will not export nothing.
translate([0, 0, -10]) cube(1);
