# The short ways in. Underneath is ordinary CMake; see CMakePresets.json.

.PHONY: run test soak bench players package site clew configured clean

run: clew
	build/clew

test:
	@tools/setup test
	cmake --preset default
	cmake --build --preset default
	ctest --preset default --parallel $$(nproc)

soak:
	@tools/setup ci
	tests/soak

bench:
	tools/setup bench
	cmake --preset default -DCLEW_BENCH=ON
	cmake --build --preset default --target clew benchmarks
	bench/run

players:
	tools/setup players
	cmake --preset default -DCLEW_OLD_LIBC="$$(tools/old-libc)"
	cmake --build --preset default --target clew clew-player
	tools/emscripten emcmake cmake --preset web
	tools/emscripten cmake --build --preset web
	cmake --preset windows
	cmake --build --preset windows

package: players
	editors/vsix
	cd build && cpack
	cd build && cpack --config windows/CPackConfig.cmake

site: players
	tools/site/build

clew: configured
	cmake --build --preset default --target clew clew-player

configured:
	@tools/setup
	cmake --preset default

clean:
	rm -rf build
