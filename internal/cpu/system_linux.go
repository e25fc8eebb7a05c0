package cpu

import (
	"bufio"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
)

func describeFromOS() description { return describeLinux(os.DirFS("/")) }

// describeLinux describes the first core, whichever core is running. On Intel's
// hybrid CPUs that is one of the fast kind.
func describeLinux(root fs.FS) description {
	d := description{name: modelName(root)}
	folders, _ := fs.Glob(root, "sys/devices/system/cpu/cpu0/cache/index*")
	for _, folder := range folders {
		read := func(name string) string {
			text, _ := fs.ReadFile(root, path.Join(folder, name)) // A missing file leaves the size unknown.
			return strings.TrimSpace(string(text))
		}
		level, _ := strconv.Atoi(read("level"))
		kibibytes, _ := strconv.Atoi(strings.TrimSuffix(read("size"), "K"))
		if read("type") != "Instruction" {
			d.caches.set(level, kibibytes<<10)
		}
	}
	return d
}

func modelName(root fs.FS) string {
	file, err := root.Open("proc/cpuinfo")
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // Closing a file that was only read loses nothing.
	for lines := bufio.NewScanner(file); lines.Scan(); {
		if key, name, _ := strings.Cut(lines.Text(), ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return ""
}
