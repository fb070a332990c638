#include "player/service.h"

namespace clew {

RunningServices::~RunningServices() {
    for (auto each = started_.rbegin(); each != started_.rend(); ++each) (*each)->stop();
}

void RunningServices::start(const Services& services, const Game& game, Session::Options& options) {
    for (Service* each : services) {
        each->start(game, options);
        started_.push_back(each);
    }
}

Requests RunningServices::advance(Session& session, const Input& live) {
    const bool replays = session.isReplaying();
    Requests requests = session.advance(live);
    Input next;
    for (size_t i = 0; !replays && i < started_.size(); ++i) started_[i]->tick(session.world(), requests, next);
    session.offer(next);
    return requests;
}

} // namespace clew
