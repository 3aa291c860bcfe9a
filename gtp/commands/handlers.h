#pragma once

#include "gtp/commands/session.h"
#include "gtp/protocol/message.h"

// The functions behind the table in commands.cpp, which has checked the number of arguments.
namespace ziggurat::gtp {

// The first argument, or the player to move if there is none.
absl::StatusOr<Color> color_argument(Session& session, const Request& request);

// board.cpp
Reply boardsize(Session& session, const Request& request);
Reply clear_board(Session& session, const Request& request);
Reply komi(Session& session, const Request& request);
Reply play(Session& session, const Request& request);
Reply play_game(Session& session, const Request& request);
Reply undo(Session& session, const Request& request);
Reply showboard(Session& session, const Request& request);
Reply list_stones(Session& session, const Request& request);
Reply all_legal_moves(Session& session, const Request& request);
Reply final_score(Session& session, const Request& request);

// records.cpp
Reply loadsgf(Session& session, const Request& request);
Reply savesgf(Session& session, const Request& request);

// play.cpp
Reply genmove(Session& session, const Request& request);
Reply play_own_move(Session& session, Color mover, const Request& request,
                    const RankingWatcher& watcher = {});
Reply reg_genmove(Session& session, const Request& request);
Reply time_settings(Session& session, const Request& request);
Reply time_left(Session& session, const Request& request);

// analysis.cpp
Reply compute_inferior(Session& session, const Request& request);
Reply compute_fillin(Session& session, const Request& request);
Reply vc_build(Session& session, const Request& request);
Reply vc_get_mustplay(Session& session, const Request& request);
Reply eval_resist(Session& session, const Request& request);
Reply eval_resist_cells(Session& session, const Request& request);
Reply eval_resist_map(Session& session, const Request& request);

// connections.cpp
Reply vc_between_cells(Session& session, const Request& request, ConnectionKind kind);
Reply vc_intersection(Session& session, const Request& request, ConnectionKind kind);
Reply vc_union(Session& session, const Request& request, ConnectionKind kind);
Reply vc_connected_to(Session& session, const Request& request, ConnectionKind kind);
Reply group_get(Session& session, const Request& request);

// ranking.cpp
Reply analyze(Session& session, const Request& request);
Reply analyze_cells(Session& session, const Request& request);
Reply analyze_line(Session& session, const Request& request);
Reply gogui_gfx_analyze(Session& session, const Request& request);

// solving.cpp
Reply dfpn_solve_state(Session& session, const Request& request);
Reply dfpn_find_winning(Session& session, const Request& request);
Reply dfpn_get_pv(Session& session, const Request& request);
Reply dfpn_clear_tt(Session& session, const Request& request);

// learning.cpp
Reply eval_network(Session& session, const Request& request);
Reply eval_network_cells(Session& session, const Request& request);
Reply eval_network_labels(Session& session, const Request& request);

// katahex.cpp
Reply set_position(Session& session, const Request& request);
Reply kata_raw_nn(Session& session, const Request& request);
Reply kata_raw_nn_batch(Session& session, const Request& request);
Reply kata_set_param(Session& session, const Request& request);

// kata_analyze.cpp
Reply kata_analyze(Session& session, const Request& request);
Reply kata_genmove_analyze(Session& session, const Request& request);

// parameters.cpp
Reply parameters(Session& session, const Request& request, OptionGroup group);

}  // namespace ziggurat::gtp
