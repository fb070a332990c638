#include "editor/gui.h"

#include "core/strings.h"
#include "import/fonts.h"

#include <SDL3/SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

namespace clew::editor {
namespace {

ImGuiKey keyOf(const SDL_KeyboardEvent& event) {
    constexpr std::array<std::pair<SDL_Keycode, ImGuiKey>, 15> named = {
        {{SDLK_TAB, ImGuiKey_Tab}, {SDLK_LEFT, ImGuiKey_LeftArrow}, {SDLK_RIGHT, ImGuiKey_RightArrow},
            {SDLK_UP, ImGuiKey_UpArrow}, {SDLK_DOWN, ImGuiKey_DownArrow}, {SDLK_PAGEUP, ImGuiKey_PageUp},
            {SDLK_PAGEDOWN, ImGuiKey_PageDown}, {SDLK_HOME, ImGuiKey_Home}, {SDLK_END, ImGuiKey_End},
            {SDLK_INSERT, ImGuiKey_Insert}, {SDLK_DELETE, ImGuiKey_Delete}, {SDLK_BACKSPACE, ImGuiKey_Backspace},
            {SDLK_RETURN, ImGuiKey_Enter}, {SDLK_KP_ENTER, ImGuiKey_KeypadEnter}, {SDLK_ESCAPE, ImGuiKey_Escape}}};
    const auto after = [](ImGuiKey first, u32 count) { return static_cast<ImGuiKey>(first + count); };
    if (event.key >= SDLK_A && event.key <= SDLK_Z) return after(ImGuiKey_A, event.key - SDLK_A);
    if (event.key >= SDLK_0 && event.key <= SDLK_9) return after(ImGuiKey_0, event.key - SDLK_0);
    if (event.key >= SDLK_F1 && event.key <= SDLK_F12) return after(ImGuiKey_F1, event.key - SDLK_F1);
    const auto* found = std::ranges::find(named, event.key, &std::pair<SDL_Keycode, ImGuiKey>::first);
    return found == named.end() ? ImGuiKey_None : found->second;
}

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
    paint(0x1E212B, 255, {ImGuiCol_WindowBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
    paint(0x272B37, 255, {ImGuiCol_MenuBarBg, ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TableHeaderBg});
    paint(0x13151C, 255, {ImGuiCol_FrameBg});
    paint(0x343A4A, 255,
        {ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
            ImGuiCol_TitleBgActive, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive, ImGuiCol_TableBorderLight,
            ImGuiCol_TableBorderStrong});
    paint(0x454D62, 255, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
    paint(0x27695C, 255, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    paint(0x5AC8AA, 255,
        {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered,
            ImGuiCol_SeparatorActive});
    paint(0, 0, {ImGuiCol_ScrollbarBg});
    paint(0, 140, {ImGuiCol_ModalWindowDimBg});
}

} // namespace

Gui::Gui(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
    io.GetClipboardTextFn = [](void*) {
        static std::unique_ptr<char, void (*)(void*)> text(nullptr, SDL_free);
        text.reset(SDL_GetClipboardText());
        return static_cast<const char*>(text.get());
    };
    applyStyle(SDL_GetWindowDisplayScale(window.handle()));
    ImGui_ImplOpenGL3_Init("#version 330 core");
    for (char32_t character = ' '; character < 0x180; ++character) characters_.insert(character);
    needGlyphs("…–—×“”„‘’");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Gui::needGlyphs(std::string_view text) {
    for (size_t at = 0; at < text.size();) {
        if (const char32_t character = decodeUtf8(text, at).value_or(0); character > '~') characters_.insert(character);
    }
}

void Gui::loadFonts() {
    loaded_ = characters_.size();
    std::vector<ImWchar> ranges;
    for (const char32_t character : characters_) ranges.insert(ranges.end(), 2, character);
    ranges.push_back(0);
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    const float scale = SDL_GetWindowDisplayScale(window_.handle());
    for (const std::string_view names :
        {"@sans @arabic @hebrew @japanese", "@bold @arabic @hebrew @japanese", "@pixel @sans @japanese"}) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        for (const std::string_view name : splitWords(names)) {
            const std::string_view bytes = std::ranges::find(builtInFonts(), name, &BuiltInFont::name)->bytes;
            config.PixelSnapH = name == "@pixel";
            config.OversampleH = config.PixelSnapH ? 1 : 2;
            // A size is that of the font's whole line, of which the letters take more in some than in others.
            const float line = name == "@japanese" ? 14 : (name == "@arabic" ? 27 : 19);
            const float size = name == "@pixel" ? 16 * std::round(scale) : line * scale;
            atlas.AddFontFromMemoryTTF(
                const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), size, &config, ranges.data());
            config.MergeMode = true;
        }
    }
    atlas.Build();
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

void Gui::handle(const SDL_Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    const float density = SDL_GetWindowPixelDensity(window_.handle());
    switch (event.type) {
    case SDL_EVENT_MOUSE_MOTION: return io.AddMousePosEvent(event.motion.x * density, event.motion.y * density);
    case SDL_EVENT_MOUSE_WHEEL: return io.AddMouseWheelEvent(-event.wheel.x, event.wheel.y);
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        if (const u8 button = event.button.button; button >= SDL_BUTTON_LEFT && button <= SDL_BUTTON_RIGHT)
            io.AddMouseButtonEvent(std::array{0, 2, 1}[button - SDL_BUTTON_LEFT], event.button.down);
        return;
    case SDL_EVENT_TEXT_INPUT: needGlyphs(event.text.text); return io.AddInputCharactersUTF8(event.text.text);
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        // ImGui ends a frame's input at a key's second change. Without that here, a slow frame would see Ctrl let go
        // before the key that was pressed with it.
        if (event.key.mod != std::exchange(modifiers_, event.key.mod)) {
            io.AddKeyEvent(ImGuiKey_F24, true);
            io.AddKeyEvent(ImGuiKey_F24, false);
        }
        io.AddKeyEvent(ImGuiMod_Ctrl, (event.key.mod & SDL_KMOD_CTRL) != 0);
        io.AddKeyEvent(ImGuiMod_Shift, (event.key.mod & SDL_KMOD_SHIFT) != 0);
        io.AddKeyEvent(ImGuiMod_Alt, (event.key.mod & SDL_KMOD_ALT) != 0);
        // Tab would take the keyboard from the game to some field.
        if (event.key.key == SDLK_TAB && event.key.down && !io.WantTextInput) return;
        // ImGui takes a frame for each letter that also comes as a key, so typing would fall behind.
        if (io.WantTextInput && event.key.down && event.key.key >= SDLK_0 && event.key.key <= SDLK_Z &&
            !(event.key.mod & SDL_KMOD_CTRL))
            return;
        return io.AddKeyEvent(keyOf(event.key), event.key.down);
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
    case SDL_EVENT_WINDOW_FOCUS_LOST: return io.AddFocusEvent(event.type == SDL_EVENT_WINDOW_FOCUS_GAINED);
    default: break;
    }
}

void Gui::beginFrame() {
    if (loaded_ != characters_.size()) loadFonts();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(window_.pixels().width), static_cast<float>(window_.pixels().height)};
    const u64 now = SDL_GetTicksNS();
    // A slow frame must not make a key repeat, or two clicks of a double one.
    io.DeltaTime = std::clamp(static_cast<float>(now - std::exchange(lastFrame_, now)) / 1e9F, 1e-4F, 0.1F);
    if (!SDL_TextInputActive(window_.handle())) SDL_StartTextInput(window_.handle());
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    // Escape would take back all that was typed. Here it only leaves the text.
    if (!ImGui::IsKeyPressed(ImGuiKey_Escape)) return;
    if (io.WantTextInput) leaveText();
    ImGui::ClosePopupsExceptModals();
}

void Gui::endFrame(bool ownsCursor) {
    if (ownsCursor) SDL_ShowCursor();
    ImGui::Render();
    gl_.BindFramebuffer(GL_FRAMEBUFFER, 0);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    window_.swap();
}

ImFont* boldFont() { return ImGui::GetIO().Fonts->Fonts[1]; }
ImFont* codeFont() { return ImGui::GetIO().Fonts->Fonts[2]; }

void write(std::string_view text, ImU32 color) {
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
    ImGui::PushFont(boldFont());
    write(text);
    ImGui::PopFont();
}

bool row(std::string_view text, bool isSelected, ImU32 color) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool chosen = ImGui::Selectable("##row", isSelected);
    text = text.substr(0, text.find('\n'));
    ImGui::GetWindowDrawList()->AddText(corner, color, text.data(), text.data() + text.size());
    return chosen;
}

void tip(std::string_view text) {
    if (text.empty() || !ImGui::BeginItemTooltip()) return;
    ImGui::PushTextWrapPos(em(22));
    write(text);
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

void leaveText() { ImGui::ClearActiveID(); }

bool keysAreFree() { return !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

} // namespace clew::editor
