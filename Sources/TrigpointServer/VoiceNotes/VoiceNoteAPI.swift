extension Routes {
    mutating func addVoiceNoteAPI(_ features: Features) {}
}
