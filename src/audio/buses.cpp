#include "audio/buses.h"

#include "audio/synthesiser.h"

#include <ma_reverb_node.h>

namespace clew {
namespace {

/// The seconds that a duck takes to go all the way down, and to come all the way back.
constexpr double duckAttack = 0.1;
constexpr double duckRelease = 0.6;
constexpr u32 filterOrder = 2;

void attachNode(ma_node* from, ma_node* to) {
    if (static_cast<ma_node_base*>(from)->pOutputBuses[0].pInputNode != to) ma_node_attach_output_bus(from, 0, to, 0);
}

} // namespace

/// A group, and after it a filter and a reverb, each made when it is first needed.
class Buses::Chain {
public:
    explicit Chain(ma_engine& engine) : graph_(ma_engine_get_node_graph(&engine)) {
        // With no resampler it adds no delay, so sounds on different buses stay in step.
        const ma_result result = ma_sound_group_init(&engine, MA_SOUND_FLAG_NO_PITCH, nullptr, &group);
        CLEW_ASSERT(result == MA_SUCCESS, "a group needs nothing but memory");
    }
    Chain(const Chain&) = delete;
    Chain& operator=(const Chain&) = delete;
    ~Chain() {
        ma_sound_group_uninit(&group);
        if (filter_) ma_lpf_node_uninit(filter_.get(), nullptr);
        if (reverb_) ma_reverb_node_uninit(reverb_.get(), nullptr);
    }

    ma_sound_group group{};

    void follow(const Bus& bus, bool isDucked, ma_node* exit) {
        ducked_ = maths::clamp(ducked_ + toSeconds(1.0) / (isDucked ? duckAttack : -duckRelease), 0, 1);
        setVolume(bus.volume * (1 - ducked_ * (1 - bus.duckTo)));
        ma_node* last = &group;
        const auto append = [&](ma_node* next) { attachNode(std::exchange(last, next), next); };
        if (bus.lowPass < Bus::open) append(filterAt(bus.lowPass));
        if (bus.reverb > 0) append(reverbOf(bus.reverb));
        append(exit);
        if (filter_ && bus.lowPass >= Bus::open) ma_node_detach_output_bus(filter_.get(), 0);
        if (bus.reverb == 0 && reverb_) ma_reverb_node_uninit(std::exchange(reverb_, nullptr).get(), nullptr);
    }

private:
    /// Over one tick, since a step would click.
    void setVolume(double volume) {
        const auto wanted = static_cast<float>(volume);
        const std::optional<float> before = std::exchange(volume_, wanted);
        if (before != wanted)
            ma_sound_group_set_fade_in_pcm_frames(&group, before.value_or(wanted), wanted, sampleRate / ticksPerSecond);
    }

    ma_node* filterAt(double hertz) {
        const ma_lpf_node_config config = ma_lpf_node_config_init(2, sampleRate, hertz, filterOrder);
        if (filter_) {
            ma_lpf_node_reinit(&config.lpf, filter_.get());
        } else {
            filter_ = std::make_unique<ma_lpf_node>();
            ma_lpf_node_init(graph_, &config, nullptr, filter_.get());
        }
        return filter_.get();
    }

    ma_node* reverbOf(double amount) {
        if (!reverb_) {
            const ma_reverb_node_config config = ma_reverb_node_config_init(2, sampleRate);
            reverb_ = std::make_unique<ma_reverb_node>();
            ma_reverb_node_init(graph_, &config, nullptr, reverb_.get());
            verblib_set_room_size(&reverb_->reverb, 0.7F);
            verblib_set_dry(&reverb_->reverb, 1 / verblib_scaledry);
        }
        verblib_set_wet(&reverb_->reverb, static_cast<float>(amount) / verblib_scalewet);
        return reverb_.get();
    }

    ma_node_graph* graph_;
    std::unique_ptr<ma_lpf_node> filter_;
    std::unique_ptr<ma_reverb_node> reverb_;
    std::optional<float> volume_;
    double ducked_ = 0;
};

Buses::Buses(ma_engine& engine) : engine_(engine) {}
Buses::~Buses() = default;

void Buses::follow(const Play& play, const std::function<bool(std::string_view)>& isBusy) {
    const TableRef table = play.sounds.buses;
    if (!table.isNil()) {
        play.memory.forEach(table, [&](Value name, Value) {
            if (name.is(luawe::Tag::String) && !chains_.contains(play.memory.text(name)))
                chains_.emplace(play.memory.text(name), std::make_unique<Chain>(engine_));
        });
    }
    // One that a rewind has unmade may still have sounds on it, and lets them through as they are.
    const Bus plain;
    for (const auto& [name, chain] : chains_) {
        const Bus* found = table.isNil() ? nullptr : play.objects.get<Bus>(play.memory.get(table, name));
        const Bus& bus = found ? *found : plain;
        chain->follow(bus, !bus.duckedBy.empty() && isBusy(bus.duckedBy),
            name == Bus::master ? ma_engine_get_endpoint(&engine_) : entranceOf(Bus::master));
    }
}

void Buses::route(ma_node* sound, std::string_view bus) { attachNode(sound, entranceOf(bus)); }

ma_node* Buses::entranceOf(std::string_view bus) {
    auto found = chains_.find(bus);
    if (found == chains_.end()) found = chains_.find(Bus::master);
    return found == chains_.end() ? ma_engine_get_endpoint(&engine_) : &found->second->group;
}

} // namespace clew
