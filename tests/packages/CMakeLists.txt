find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS AND NOT ZIGGURAT_SANITIZE)
    add_test(NAME Packages.PlayAGameOnTheirOwn COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR})
endif()
