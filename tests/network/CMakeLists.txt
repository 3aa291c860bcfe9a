ziggurat_test(network SOURCES convolution_test.cpp network_file_test.cpp USES ziggurat_network)
