// Declared here, not included, so that the same header serves WebAssembly, where there is no system module.
double sin(double);
double cos(double);
double atan2(double, double);
double atanh(double);
double cbrt(double);
double log2(double);
