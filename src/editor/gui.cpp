#include "editor/gui.h"

#include "core/strings.h"
#include "editor/text_line.h"
#include "import/fonts.h"

#include <SDL3/SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl3.h>
#include <imgui_internal.h>

namespace clew::editor {
namespace {

void applyStyle(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 3};
    style.ItemSpacing = {6, 5};
    style.CellPadding = {4, 2};
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 12;
    style.IndentSpacing = 14;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(scale);
    const auto paint = [&](u32 rgb, u8 alpha, std::initializer_list<ImGuiCol> parts) {
        const Color color = Color::rgb(rgb, alpha);
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(color.r, color.g, color.b, color.a);
    };
    paint(0xE2E6EE, 255, {ImGuiCol_Text});
    paint(0x8C95A8, 255, {ImGuiCol_TextDisabled});
    paint(0x1E212B, 255, {ImGuiCol_WindowBg, ImGuiCol_Tab, ImGuiCol_TabDimmed});
    paint(0x272B37, 255, {ImGuiCol_MenuBarBg, ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TableHeaderBg});
    paint(0x13151C, 255, {ImGuiCol_FrameBg});
    paint(0x343A4A, 255,
        {ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
            ImGuiCol_TitleBgActive, ImGuiCol_TabSelected, ImGuiCol_TabDimmedSelected, ImGuiCol_TableBorderLight,
            ImGuiCol_TableBorderStrong});
    paint(0x454D62, 255, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
    paint(0x27695C, 255, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    paint(0x5AC8AA, 255,
        {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered,
            ImGuiCol_SeparatorActive});
    paint(0, 0, {ImGuiCol_ScrollbarBg});
    paint(0, 140, {ImGuiCol_ModalWindowDimBg});
}

/// The usual one, the bold one and the one for code, in that order. ImGui draws each glyph when it is first needed.
void addFonts(float scale) {
    for (const std::string_view names : {"@sans @japanese", "@bold @japanese", "@pixel @sans @japanese"}) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        for (const std::string_view name : splitWords(names)) {
            const std::string_view bytes = std::ranges::find(builtInFonts(), name, &BuiltInFont::name)->bytes;
            config.PixelSnapH = name == "@pixel";
            // A size is that of the font's whole line, of which the letters take more in some than in others.
            const float line = name == "@japanese" ? 14 : 19;
            const float size = name == "@pixel" ? 16 * std::round(scale) : line * scale;
            ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
                const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), size, &config);
            config.MergeMode = true;
        }
    }
}

/// Whether ImGui should not see a key go down.
bool isWithheld(const SDL_KeyboardEvent& event) {
    // Tab would take the keyboard from the game to some field.
    if (!ImGui::GetIO().WantTextInput) return event.key == SDLK_TAB;
    // ImGui takes a frame for each letter that also comes as a key, so typing would fall behind.
    return event.key >= SDLK_SPACE && event.key <= SDLK_Z && !(event.mod & SDL_KMOD_CTRL);
}

/// `room` is the width to wrap at, or 0.
void writeShaped(std::string_view text, ImU32 color, float room) {
    const std::vector<TextLine> lines = TextLine::wrapped(text, room > 0 ? room : em(1000));
    const float width = std::ranges::max_element(lines, {}, &TextLine::width)->width;
    ImVec2 pen = ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset);
    for (const TextLine& line : lines) {
        line.draw(*ImGui::GetWindowDrawList(), pen + ImVec2(line.isRightToLeft ? width - line.width : 0, 0), color);
        pen.y += em(1);
    }
    ImGui::Dummy({width, em(static_cast<double>(lines.size()))});
}

} // namespace

Gui::Gui(SystemWindow& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    const float scale = SDL_GetWindowDisplayScale(window.handle());
    applyStyle(scale);
    addFonts(scale);
    ImGui_ImplSDL3_InitForOpenGL(window.handle(), SDL_GL_GetCurrentContext());
    // Gamepads are the game's.
    ImGui_ImplSDL3_SetGamepadMode(ImGui_ImplSDL3_GamepadMode_Manual);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    forgetGlyphs();
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL3_Shutdown();
    ImGui::DestroyContext();
}

void Gui::handle(SDL_Event event) {
    if (event.type == SDL_EVENT_MOUSE_MOTION) {
        const float density = SDL_GetWindowPixelDensity(window_.handle());
        event.motion.x *= density;
        event.motion.y *= density;
    }
    // ImGui ends a frame's input at a key's second change. Without one here, a slow frame would see Ctrl let go before
    // the key that was pressed with it.
    const bool isKey = event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_KEY_UP;
    if (isKey && event.key.mod != std::exchange(modifiers_, event.key.mod)) {
        ImGui::GetIO().AddKeyEvent(ImGuiKey_F24, true);
        ImGui::GetIO().AddKeyEvent(ImGuiKey_F24, false);
    }
    if (event.type != SDL_EVENT_KEY_DOWN || !isWithheld(event.key)) ImGui_ImplSDL3_ProcessEvent(&event);
}

void Gui::beginFrame(bool ownsCursor) {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags = ownsCursor ? ImGuiConfigFlags_None : ImGuiConfigFlags_NoMouseCursorChange;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL3_NewFrame();
    io.DisplaySize = {static_cast<float>(window_.pixels().width), static_cast<float>(window_.pixels().height)};
    io.DisplayFramebufferScale = {1, 1};
    // A slow frame must not make a key repeat, or two clicks of a double one.
    io.DeltaTime = std::min(io.DeltaTime, 0.1F);
    // What is typed in the frame in which a field is entered must not be lost, and the game may want it too.
    if (!SDL_TextInputActive(window_.handle())) SDL_StartTextInput(window_.handle());
    ImGui::NewFrame();
    // Escape would take back all that was typed. Here it only leaves the text.
    if (!ImGui::IsKeyPressed(ImGuiKey_Escape)) return;
    if (io.WantTextInput) leaveText();
    ImGui::ClosePopupsExceptModals();
}

void Gui::endFrame() {
    ImGui::Render();
    gl_.BindFramebuffer(GL_FRAMEBUFFER, 0);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    window_.swap();
}

ImFont* fontOf(Typeface face) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)]; }

void pushFont(Typeface face) { ImGui::PushFont(fontOf(face), fontOf(face)->LegacySize); }

void write(std::string_view text, ImU32 color) {
    if (const ImGuiWindow& window = *ImGui::GetCurrentWindow(); needsShaping(text))
        return writeShaped(text, color, ImGui::CalcWrapWidthForPos(window.DC.CursorPos, window.DC.TextWrapPos));
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopStyleColor();
}

void writeWrapped(std::string_view text, ImU32 color) {
    ImGui::PushTextWrapPos();
    write(text, color);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view text) {
    pushFont(Typeface::Bold);
    write(text);
    ImGui::PopFont();
}

bool row(std::string_view text, bool isSelected, ImU32 color, bool isRightToLeft) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float room = ImGui::GetContentRegionAvail().x;
    const bool chosen = ImGui::Selectable("##row", isSelected);
    const TextLine line(text.substr(0, text.find('\n')), isRightToLeft);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(corner - ImVec2(2, em(1)), corner + ImVec2(room + 2, em(2)), true);
    line.draw(list, corner + ImVec2(line.isRightToLeft ? room - line.width : 0, 0), color);
    list.PopClipRect();
    return chosen;
}

bool placeLink(const Diagnostic& place) {
    if (place.file.empty()) return false;
    ImGui::PushID("link");
    const bool isChosen = row(fmt::format("{}:{}", place.file, place.line), false, ink::accent);
    ImGui::PopID();
    tip("Open it");
    return isChosen;
}

void tip(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip)) showTip(text);
}

void showTip(std::string_view text, ImU32 color) {
    if (!ImGui::BeginTooltip()) return;
    ImGui::PushTextWrapPos(em(22));
    write(text, color);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool toggle(const char* label, bool isOn) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(isOn ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    ImGui::PushStyleColor(
        ImGuiCol_ButtonHovered, ImGui::GetColorU32(isOn ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
    const bool clicked = ImGui::Button(label);
    ImGui::PopStyleColor(2);
    return clicked;
}

bool pressed(ImGuiKeyChord chord, bool repeats) {
    return ImGui::GetIO().KeyMods == (chord & ImGuiMod_Mask_) &&
           ImGui::IsKeyPressed(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), repeats);
}

// SetKeyboardFocusHere() reaches only what is in the same pane as the last thing clicked.
void enterText(const char* label) {
    ImGui::ActivateItemByID(ImGui::GetID(label));
    ImGui::GetCurrentContext()->NavNextActivateFlags = ImGuiActivateFlags_PreferInput;
}

void keepText() {
    ImGui::ActivateItemByID(ImGui::GetItemID());
    ImGui::GetCurrentContext()->NavNextActivateFlags = ImGuiActivateFlags_PreferInput |
                                                       ImGuiActivateFlags_TryToPreserveState;
}

void dragEdge(const char* name, bool isUpright, float& size, float most) {
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = isUpright ? ImVec2(from.x + 2, ImGui::GetItemRectMax().y)
                                : ImVec2(ImGui::GetItemRectMax().x, from.y + 2);
    float rest = most - size;
    ImGui::SplitterBehavior(
        {from, to}, ImGui::GetID(name), isUpright ? ImGuiAxis_X : ImGuiAxis_Y, &rest, &size, 0, em(4), 3);
}

void leaveText() { ImGui::ClearActiveID(); }

bool keysAreFree() { return !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

} // namespace clew::editor
