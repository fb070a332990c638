#pragma once

#include "kits/adventure/definitions/definitions.h"

namespace clew::adventure {

/// Adds a definition of any kind that the Definitions lists. Refuses a name that one of its kind has already.
template <class T> Handle<T> define(Tick& tick, const T& definition);
/// A voice with no body.
Handle<Character> defineSpeaker(Tick& tick, const Character& speaker);
/// `definition` is a script's table, for the kind that `handle` is of.
void replaceDefinition(Tick& tick, Ref handle, TableRef definition);
void addExits(Tick& tick, const Handle<Scene>& scene, const std::vector<Exit>& exits);
void setUp(Tick& tick, const Setup& setup);

} // namespace clew::adventure
