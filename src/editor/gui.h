#pragma once

// Dear ImGui in one of Clew's windows, and the editor's look. All its sizes are in the window's pixels.

#include "core/diagnostic.h"
#include "desktop/system_window.h"
#include "render/gl.h"

#include <imgui.h>
#include <misc/cpp/imgui_stdlib.h>

union SDL_Event;

namespace clew::editor {

namespace ink {
constexpr ImU32 text = IM_COL32(226, 230, 238, 255);
constexpr ImU32 dim = IM_COL32(140, 149, 168, 255);
constexpr ImU32 accent = IM_COL32(90, 200, 170, 255);
constexpr ImU32 warning = IM_COL32(245, 194, 90, 255);
constexpr ImU32 error = IM_COL32(255, 122, 133, 255);
constexpr ImU32 well = IM_COL32(19, 21, 28, 255);
constexpr ImU32 faded(ImU32 color, u32 alpha) { return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT; }
} // namespace ink

class Gui {
public:
    explicit Gui(SystemWindow& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void handle(SDL_Event event);
    /// `ownsCursor` is false while the game has the pointer.
    void beginFrame(bool ownsCursor);
    /// Draws and swaps.
    void endFrame();

private:
    SystemWindow& window_;
    const Gl gl_;
    u16 modifiers_ = 0;
};

inline ImVec2 toGui(Vec2 point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
inline Vec2 fromGui(ImVec2 point) { return {point.x, point.y}; }
/// That many times the size of the text.
inline float em(double count) { return ImGui::GetFontSize() * static_cast<float>(count); }
enum class Typeface : u8 { Usual, Bold, Code };
ImFont* fontOf(Typeface face);
void pushFont(Typeface face);

// ImGui's own would read a % or a ## in what they are given, and would not shape it.
void write(std::string_view text, ImU32 color = ink::text);
void writeWrapped(std::string_view text, ImU32 color = ink::dim);
void heading(std::string_view text);
/// A row of a list. The caller has pushed an id.
bool row(std::string_view text, bool isSelected, ImU32 color = ink::text, bool isRightToLeft = false);
/// A place in a file, as "main.luau:3". True if it was clicked.
bool placeLink(const Diagnostic& place);
/// For the last item.
void tip(std::string_view text);
/// At the pointer, wherever that is.
void showTip(std::string_view text, ImU32 color = ink::text);
bool toggle(const char* label, bool isOn);
/// Whether exactly that key and those modifiers went down.
bool pressed(ImGuiKeyChord chord, bool repeats = false);
/// Whether no text is being typed, and no dialog or menu is open.
bool keysAreFree();
/// Takes the keyboard from whatever text has it.
void leaveText();
/// Gives the keyboard, from the next frame on, to the field that has this label here.
void enterText(const char* label);
/// After Enter in the last field, leaves the keyboard and the caret there.
void keepText();
/// An edge that can be dragged, along the top or the left of the last item, which changes that item's `size`.
void dragEdge(const char* name, bool isUpright, float& size, float most);

} // namespace clew::editor
