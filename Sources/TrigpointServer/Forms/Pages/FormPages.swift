extension Routes {
    mutating func addFormPages(_ features: Features) {}
}
