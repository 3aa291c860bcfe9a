ziggurat_test(engine
    SOURCES
        best_first_test.cpp
        circuit_test.cpp
        connections_test.cpp
        derivation_test.cpp
        dispatch_test.cpp
        inferior_test.cpp
        inference_test.cpp
        patterns_test.cpp
        player_test.cpp
        ranking_test.cpp
        rules_test.cpp
        samples.cpp
        search_test.cpp
        shapes_test.cpp
        shared_table_test.cpp
        solver_test.cpp
        training_test.cpp
    USES ziggurat_player ziggurat_training ziggurat_test_support)

if(TARGET ziggurat_avx2_w6)
    add_test(NAME Dispatch.NewInstructionsStayInTheirKernels
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-instructions $<TARGET_FILE:ziggurat>)
endif()
