# What `cmake --install` and `cpack` deliver.

include(GNUInstallDirs)

add_custom_command(OUTPUT ziggurat.6.gz
    COMMAND ziggurat manual > ziggurat.6
    COMMAND gzip -9 --no-name --force ziggurat.6
    DEPENDS ziggurat VERBATIM)
add_custom_target(man_page ALL DEPENDS ziggurat.6.gz)

# Unlike the program that scripts/run builds, this one runs on any CPU.
add_executable(ziggurat_packaged cli/main.cpp)
ziggurat_add_every_kernel(ziggurat_packaged)
target_link_libraries(ziggurat_packaged PRIVATE ziggurat_cli)
set_target_properties(ziggurat_packaged PROPERTIES OUTPUT_NAME ziggurat RUNTIME_OUTPUT_DIRECTORY packaged)

install(TARGETS ziggurat_packaged)
install(FILES ${PROJECT_BINARY_DIR}/ziggurat.6.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES CHANGELOG.md README.md TYPE DOC)
install(DIRECTORY configs docs TYPE DOC)

# The notices of the libraries that are linked in, from the Debian packages that supplied them.
foreach(package libabsl-dev libboost-filesystem-dev libcadical-dev libfmt-dev libspdlog-dev libsqlite3-dev
        nlohmann-json3-dev)
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR "The ziggurat team")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION
    "ziggurat plays Hex over GTP, in HexGui or in the terminal. It solves positions,
writes proofs that can be checked, reviews games and referees matches.")
set(CPACK_PACKAGE_FILE_NAME ziggurat-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
