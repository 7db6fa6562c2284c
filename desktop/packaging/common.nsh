; What the launcher and the installer share. APP, OUTPUT and VERSION come from windows.py.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
Name "Recursion Lab"
OutFile "${OUTPUT}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Recursion Lab"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See NOTICES.txt"
