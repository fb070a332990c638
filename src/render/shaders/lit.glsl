void main() { clewColor = clewLit(clewRead(clewAt)); }
