package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/render/viewer"
	"github.com/hotpage-sim/hotpage/scenarios"
)

//go:embed site
var site embed.FS

const enginePackage = "github.com/hotpage-sim/hotpage/cmd/playground/wasm"

// Qualities of Brotli: the one that a site is published with, and one that takes a moment.
const (
	small = 11
	quick = 2
)

// build returns the site's files by their names. It tells of each slow step, and of what it has to do without.
func build(ctx context.Context, quality int, tell func(string)) (map[string][]byte, error) {
	tell("Building the engine...")
	engine, err := buildEngine(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot build the engine, which takes Go and a clone of hotpage as the current folder: %w", err)
	}
	files, err := plainFiles(ctx)
	if err != nil {
		return nil, err
	}
	var packed []byte
	scripts, err := bundles(ctx)
	if err == nil {
		maps.Copy(files, scripts)
		if quality == small {
			tell("Compressing it, which takes up to two minutes the first time; -quick saves that...")
		}
		packed, err = brotli(ctx, engine, quality)
	} else if errors.Is(err, errNoPackages) && ctx.Err() == nil {
		tell(fmt.Sprintf("Without npm the editor is a plain one, and the engine is a larger download (%v).", err))
		packed, err = gzipped(engine)
	}
	if err != nil {
		return nil, err
	}
	// The name changes with the engine, so that no cache pairs it with another page. Its
	// extension is not the format's, or some hosts would have the browser unpack it too.
	name := fmt.Sprintf("engine-%08x.bin", crc32.ChecksumIEEE(packed))
	files[name] = packed
	files["contents.js"], err = contentsScript(storedEngine{name, len(packed), len(engine)})
	return files, err
}

func buildEngine(ctx context.Context) ([]byte, error) {
	dir, err := os.MkdirTemp("", "hotpage-engine-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "engine.wasm")
	cmd := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, enginePackage)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if _, err := output(cmd); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// plainFiles returns the scripts, styles and page as they are without npm.
func plainFiles(ctx context.Context) (map[string][]byte, error) {
	own, err := fs.Sub(site, "site")
	if err != nil {
		return nil, err
	}
	files, err := readAll(own)
	if err != nil {
		return nil, err
	}
	files["viewer.js"], files["viewer.css"] = []byte(viewer.Script()), []byte(viewer.Style())
	root, err := output(exec.CommandContext(ctx, "go", "env", "GOROOT"))
	if err != nil {
		return nil, err
	}
	// Go's own loader must be of the release that built the engine.
	files["wasm_exec.js"], err = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	return files, err
}

func gzipped(data []byte) ([]byte, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write(data); err != nil {
		return nil, err
	}
	err := w.Close()
	return packed.Bytes(), err
}

// output runs a command, and puts its complaints in the error.
func output(cmd *exec.Cmd) ([]byte, error) {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", cmd.Args[0], cmd.Args[1], err, &complaints)
	}
	return out, nil
}

func readAll(folder fs.FS) (map[string][]byte, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, entry := range entries {
		files[entry.Name()], err = fs.ReadFile(folder, entry.Name())
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func writeAll(dir string, files map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// A storedEngine says where the compressed engine is, and its sizes in bytes.
type storedEngine struct {
	File     string `json:"file"`
	Size     int    `json:"size"`
	Unpacked int    `json:"unpacked"`
}

// contentsScript tells the page of the engine and the lessons.
func contentsScript(engine storedEngine) ([]byte, error) {
	type lesson struct {
		Name     string `json:"name"`
		Topic    string `json:"topic"`
		Title    string `json:"title"`
		Language string `json:"language"`
		Source   string `json:"source"`
	}
	contents := struct {
		Engine  storedEngine `json:"engine"`
		Lessons []lesson     `json:"lessons"`
	}{Engine: engine}
	languages := map[string]string{".go": "go", ".m": "objc", ".swift": "swift"}
	for _, s := range scenarios.All() {
		text := strings.ReplaceAll(s.Source(), "\r\n", "\n") // as an editor has it
		contents.Lessons = append(contents.Lessons, lesson{s.Name, s.Topic, s.Summary, languages[filepath.Ext(s.File())], text})
	}
	data, err := json.Marshal(contents)
	return fmt.Appendf(nil, "const hotpageContents = %s;\n", data), err
}
