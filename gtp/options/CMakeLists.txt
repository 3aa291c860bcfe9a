ziggurat_part(gtp_options
    SOURCES benzene.cpp options.cpp rule_list.cpp tuning_list.cpp
    USES ziggurat_clock ziggurat_player
    PRIVATE ziggurat_checker ziggurat_text)
