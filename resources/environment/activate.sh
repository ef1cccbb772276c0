# shellcheck shell=bash
# Runs the activation scripts of CONDA_PREFIX. Without them PROJ, GDAL, Java and Quarto do not find their data.
for script in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do
    # shellcheck disable=SC1090
    [ ! -f "$script" ] || . "$script" >/dev/null 2>&1
done
