# make -C hw PI=zero MAST=true OLED=2.42    the STL files, in hw/build/
# make -C hw pictures                       the two pictures (needs WireViz, Graphviz, ImageMagick, Xvfb)
PI ?= 4
MAST ?= false
OLED ?= 0.96
WIREVIZ ?= ../.venv/bin/wireviz

PARTS := base lid pointer $(if $(filter true,$(MAST)),mast)
# OpenSCAD ignores a preset that it does not have.
$(if $(filter 0.96 2.42,$(OLED)),,$(error OLED must be 0.96 or 2.42))
PRESET := $(if $(filter 2.42,$(OLED)),-p enclosure/enclosure.json -P $(OLED))
SCAD := openscad --hardwarnings $(PRESET) -D 'pi="$(PI)"' enclosure/enclosure.scad
VIEW := xvfb-run -a $(SCAD) --imgsize 1800,1500 --colorscheme Tomorrow
SHRINK := -strip -dither None -colors 96

.PHONY: stl $(PARTS) pictures enclosure.png wiring.png

stl: $(PARTS)

$(PARTS): | build
	$(SCAD) -D camera_mast=$(MAST) -D 'part="$@"' -o build/$@.stl

pictures: enclosure.png wiring.png

enclosure.png: | build
	$(VIEW) -D camera_mast=true --camera 50,0,85,58,0,-22,860 -o build/assembled.png
	$(VIEW) -D 'part="open"' --camera -90,0,35,32,0,-12,900 -o build/open.png
	convert build/assembled.png build/open.png -trim +repage -bordercolor '#f8f8f8' -border 40 \
		-background '#f8f8f8' -gravity south +append -resize 1400 $(SHRINK) $@

wiring.png: | build
	$(WIREVIZ) --format p --output-dir build wiring.yml
	convert build/wiring.png $(SHRINK) $@

build:
	mkdir build
