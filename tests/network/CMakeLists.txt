ziggurat_test(network SOURCES network_file_test.cpp USES ziggurat_network)
