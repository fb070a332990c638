# A script: writes OUTPUT, which has one hash of SOURCES.
foreach(source ${SOURCES})
  file(SHA1 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA1 hash ${hashes})
file(WRITE ${OUTPUT} "namespace clew { extern const char* const buildId = \"clew-build:${hash}\"; }\n")
