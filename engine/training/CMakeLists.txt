ziggurat_part(training
    SOURCES batches.cpp network_batcher.cpp real_games.cpp sample_file.cpp self_play.cpp training_game.cpp
    USES ziggurat_kernel
    PRIVATE ziggurat_records ziggurat_text)
