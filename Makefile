# The short ways in. Underneath is ordinary CMake; see CMakePresets.json.

.PHONY: run test bench clew configured clean

run: clew
	build/clew

test: configured
	cmake --build --preset default
	ctest --preset default --parallel $$(nproc)

bench:
	tools/setup bench
	cmake --preset default -DCLEW_BENCH=ON
	cmake --build --preset default --target clew benchmarks
	bench/run

clew: configured
	cmake --build --preset default --target clew

configured:
	@tools/setup
	cmake --preset default

clean:
	rm -rf build
